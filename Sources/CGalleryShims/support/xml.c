#include "gb_xml.h"

#include "library.h"

#ifdef GB_CHECK_DECLARATIONS
#define XML_DTD 1
#include <expat.h>
#else
typedef struct XML_ParserStruct *XML_Parser;
enum XML_Status { XML_STATUS_ERROR };
enum XML_Error { XML_ERROR_NONE };
#endif

XML_Parser XML_ParserCreate(const char *encoding);
void XML_ParserFree(XML_Parser);
void XML_SetUserData(XML_Parser, void *data);
void XML_SetElementHandler(XML_Parser, void (*open)(void *, const char *, const char **),
                           void (*close)(void *, const char *));
void XML_SetCharacterDataHandler(XML_Parser, void (*text)(void *, const char *, int));
void XML_SetEntityDeclHandler(XML_Parser,
                              void (*declare)(void *, const char *, int, const char *, int, const char *,
                                              const char *, const char *, const char *));
unsigned char XML_SetBillionLaughsAttackProtectionMaximumAmplification(XML_Parser, float factor);
enum XML_Status XML_Parse(XML_Parser, const char *text, int size, int is_final);
enum XML_Status XML_StopParser(XML_Parser, unsigned char is_resumable);
enum XML_Error XML_GetErrorCode(XML_Parser);
const char *XML_ErrorString(enum XML_Error);

#define FUNCTIONS(X)                                            \
    X(XML_ParserCreate)                                         \
    X(XML_ParserFree)                                           \
    X(XML_SetUserData)                                          \
    X(XML_SetElementHandler)                                    \
    X(XML_SetCharacterDataHandler)                              \
    X(XML_SetEntityDeclHandler)                                 \
    X(XML_SetBillionLaughsAttackProtectionMaximumAmplification) \
    X(XML_Parse)                                                \
    X(XML_StopParser)                                           \
    X(XML_GetErrorCode)                                         \
    X(XML_ErrorString)
GB_LIBRARY(FUNCTIONS, GB_FILE("expat", 1))

enum {
    // Before version 2.7, expat recurses into nested entities, so a long chain would overflow the stack.
    MOST_ENTITIES = 200,
    // The factor by which entities may expand a document, once it is past expat's threshold of 8 MiB.
    LARGEST_GROWTH = 2,
};

typedef struct {
    gb_xml_reader reader;
    XML_Parser parser;
    int entity_count;
    bool is_stopped;
} session;

gb_availability gb_xml_load(void) { return open_library(); }

static void stop_unless(bool goes_on, session *self) {
    if (goes_on) return;
    self->is_stopped = true;
    api.XML_StopParser(self->parser, false);
}

static void on_open(void *data, const char *name, const char **attributes) {
    session *self = data;
    stop_unless(self->reader.open(self->reader.context, name, attributes), self);
}

static void on_close(void *data, const char *name) {
    (void)name;
    session *self = data;
    self->reader.close(self->reader.context);
}

static void on_text(void *data, const char *start, int size) {
    session *self = data;
    stop_unless(self->reader.text(self->reader.context, start, size), self);
}

static void on_entity(void *data, const char *name, int is_parameter, const char *value, int size,
                      const char *base, const char *system_id, const char *public_id, const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)size, (void)base, (void)system_id, (void)public_id,
        (void)notation;
    session *self = data;
    stop_unless(++self->entity_count <= MOST_ENTITIES, self);
}

const char *gb_xml_parse(const uint8_t *text, int size, const char *encoding, gb_xml_reader reader) {
    session self = {.reader = reader, .parser = api.XML_ParserCreate(encoding)};
    if (!self.parser) return "out of memory";
    api.XML_SetUserData(self.parser, &self);
    api.XML_SetElementHandler(self.parser, on_open, on_close);
    api.XML_SetCharacterDataHandler(self.parser, on_text);
    api.XML_SetEntityDeclHandler(self.parser, on_entity);
    api.XML_SetBillionLaughsAttackProtectionMaximumAmplification(self.parser, LARGEST_GROWTH);
    bool has_failed = api.XML_Parse(self.parser, (const char *)text, size, true) == XML_STATUS_ERROR;
    const char *fault = has_failed ? api.XML_ErrorString(api.XML_GetErrorCode(self.parser)) : NULL;
    api.XML_ParserFree(self.parser);
    return self.is_stopped ? "its DOCTYPE declares too much" : fault;
}
