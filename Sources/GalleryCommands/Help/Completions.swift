import GalleryOptions

/// Shell completion scripts, made from the declarations of the commands.
enum Shell: String, CaseIterable {
    case bash, zsh, fish

    var completionScript: String {
        switch self {
        case .bash: Self.bashScript
        case .zsh: Self.zshScript
        case .fish: Self.fishScript
        }
    }

    private static let name: String = Program.name

    private static func quoted(_ text: String) -> String {
        "'" + text.escaped { $0 == "'" ? #"'\''"# : nil } + "'"
    }

    private static var bashScript: String {
        let cases = Program.commands.map { command in
            let values = command.forms.compactMap { form -> String? in
                let pattern = "            " + form.spellings.joined(separator: "|") + ")"
                return switch form.value {
                case .none: nil
                case .file: "\(pattern) return ;;"
                case .text: "\(pattern) compopt +o default 2>/dev/null; return ;;"
                case .choice: "\(pattern) words=\(quoted(form.choices.joined(separator: " "))) ;;"
                }
            }
            let options = quoted(command.forms.map { "--" + $0.name }.joined(separator: " "))
            let operands = quoted(command.operandChoices().joined(separator: " "))
            return """
                        \(command.name)) case $previous in
                \((values + [""]).joined(separator: "\n"))\
                            *) if [[ $current == -* ]]; then words=\(options); elif ((COMP_CWORD == 2)); then words=\(operands); fi ;;
                        esac ;;
                """
        }
        return """
            _\(name)() {
                local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words=
                [[ $current == = ]] && current=
                [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
                if ((COMP_CWORD == 1)); then
                    words=\(quoted((Program.commands.map(\.name) + ["--help", "--version"]).joined(separator: " ")))
                else
                    case ${COMP_WORDS[1]} in
            \(cases.joined(separator: "\n"))
                    esac
                fi
                COMPREPLY=($(compgen -W "$words" -- "$current"))
            }
            complete -o default -F _\(name) \(name)
            """
    }

    private static var zshScript: String {
        let cases = Program.commands.map { command in
            let options = command.forms.flatMap { form in
                let action =
                    switch form.value {
                    case .none: ""
                    case .file: ":file:_files"
                    case .text: ":value: "
                    case .choice: ":value:(\(form.choices.joined(separator: " ")))"
                    }
                let explanation = form.help.escaped { "[]".unicodeScalars.contains($0) ? "\\\($0)" : nil }
                return form.spellings.map {
                    "*\($0)\(action.isEmpty ? "" : ($0.count > 2 ? "=" : "+"))[\(explanation)]\(action)"
                }
            }
            let choices = command.operandChoices()
            let operands =
                (choices.isEmpty ? [] : ["1:word:(\(choices.joined(separator: " ")))"]) + ["*:file:_files"]
            return
                "    \(command.name)) _arguments -s \\\n        \((options + operands).map(quoted).joined(separator: " \\\n        ")) ;;"
        }
        return """
            #compdef \(name)
            if ((CURRENT == 2)); then
                local -a subcommands=(\(Program.commands.map { quoted("\($0.name):\($0.summary)") }.joined(separator: " ")))
                _describe command subcommands
                return
            fi
            shift words
            ((CURRENT--))
            case $words[1] in
            \(cases.joined(separator: "\n"))
            esac
            """
    }

    private static var fishScript: String {
        Program.commands.flatMap { command in
            let start = "complete -c \(name) -n 'contains -- \(command.name) (commandline -opc)[2]'"
            let options = command.forms.map { form in
                let value =
                    switch form.value {
                    case .none: ""
                    case .file: " -r"
                    case .text: " -x"
                    case .choice: " -x -a \(quoted(form.choices.joined(separator: " ")))"
                    }
                return
                    "\(start) -l \(form.name)\(form.letter.map { " -s \($0)" } ?? "")\(value) -d \(quoted(form.help))"
            }
            let choices = command.operandChoices()
            return [
                "complete -c \(name) -n __fish_use_subcommand -f -a \(command.name) -d \(quoted(command.summary))"
            ] + options
                + (choices.isEmpty ? [] : ["\(start) -a \(quoted(choices.joined(separator: " ")))"])
        }.joined(separator: "\n")
    }
}
