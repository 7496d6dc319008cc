// What the library needs to run inside another program, and Swift cannot do: fork safety and the last error.
#pragma once

// Every call into the library runs between these. A fork waits until no call is between them, so the child
// inherits no held lock, ours or any library's.
void gb_enter_call(void);
void gb_leave_call(void);

// How many forks lie between the process that loaded the library and this one.
unsigned gb_fork_count(void);

// Keeps a message for gallerybg_last_error on this thread.
void gb_set_last_error(const char *message);
