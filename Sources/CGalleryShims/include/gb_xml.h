// XML, through expat. It opens no other file.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A callback that returns false stops the reading. Texts are UTF-8, and last only for the call.
typedef struct {
    void *context;
    // `attributes` has a name and a value in turn, and ends in NULL.
    bool (*open)(void *context, const char *name, const char **attributes);
    void (*close)(void *context);
    // One stretch of text may come in several pieces.
    bool (*text)(void *context, const char *start, int size);
} gb_xml_reader;

// Parses a document in `encoding`, or in its own if that is NULL. Returns an error message, or NULL if none.
const char *gb_xml_parse(const uint8_t *text, int size, const char *encoding, gb_xml_reader reader);
