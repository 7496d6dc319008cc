// On Linux, the libswiftObservation of older toolchains calls swift::threading::fatal, which the runtime does
// not export. No program that imports Observation then links, unless it defines that function itself.
#pragma once

// It is called only if a mutex fails. The definition is weak, so that a static runtime's own wins.
void gb_threading_fatal(const char *format, ...) __asm__("_ZN5swift9threading5fatalEPKcz");
