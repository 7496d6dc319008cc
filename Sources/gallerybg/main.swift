import GalleryCommands

Program.main()
