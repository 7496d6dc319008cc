#include "gb_sqlite.h"

#include "library.h"

#ifdef GB_CHECK_DECLARATIONS
#include <sqlite3.h>
#else
#define SQLITE_TRANSIENT ((void (*)(void *)) - 1)
#endif

int sqlite3_open_v2(const char *path, sqlite3 **connection, int flags, const char *file_system);
int sqlite3_close_v2(sqlite3 *);
int sqlite3_busy_timeout(sqlite3 *, int milliseconds);
const char *sqlite3_errmsg(sqlite3 *);
int sqlite3_prepare_v2(sqlite3 *, const char *text, int size, sqlite3_stmt **statement, const char **rest);
int sqlite3_finalize(sqlite3_stmt *);
int sqlite3_step(sqlite3_stmt *);
int sqlite3_reset(sqlite3_stmt *);
int sqlite3_bind_int64(sqlite3_stmt *, int index, long long value);
int sqlite3_bind_text(sqlite3_stmt *, int index, const char *bytes, int count, void (*destructor)(void *));
long long sqlite3_column_int64(sqlite3_stmt *, int column);
double sqlite3_column_double(sqlite3_stmt *, int column);
const unsigned char *sqlite3_column_text(sqlite3_stmt *, int column);

GB_CONSTANT(SQLITE_OK, 0);
GB_CONSTANT(SQLITE_BUSY, 5);
GB_CONSTANT(SQLITE_ROW, 100);
GB_CONSTANT(SQLITE_DONE, 101);
GB_CONSTANT(SQLITE_OPEN_READONLY, 1);
GB_CONSTANT(SQLITE_OPEN_URI, 0x40);
GB_CONSTANT(SQLITE_OPEN_READWRITE, 2);
GB_CONSTANT(SQLITE_OPEN_CREATE, 4);
GB_CONSTANT(SQLITE_OPEN_NOMUTEX, 0x8000);

#define FUNCTIONS(X)         \
    X(sqlite3_open_v2)       \
    X(sqlite3_close_v2)      \
    X(sqlite3_busy_timeout)  \
    X(sqlite3_errmsg)        \
    X(sqlite3_prepare_v2)    \
    X(sqlite3_finalize)      \
    X(sqlite3_step)          \
    X(sqlite3_reset)         \
    X(sqlite3_bind_int64)    \
    X(sqlite3_bind_text)     \
    X(sqlite3_column_int64)  \
    X(sqlite3_column_double) \
    X(sqlite3_column_text)
GB_LIBRARY(FUNCTIONS, GB_FILE("sqlite3", 0))

gb_availability gb_sqlite_load(void) { return open_library(); }

bool gb_sql_open(const char *path, bool is_read_only, int patience_milliseconds, sqlite3 **connection) {
    int flags = SQLITE_OPEN_NOMUTEX | (is_read_only ? SQLITE_OPEN_READONLY | SQLITE_OPEN_URI
                                                    : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    return api.sqlite3_open_v2(path, connection, flags, NULL) == SQLITE_OK &&
           api.sqlite3_busy_timeout(*connection, patience_milliseconds) == SQLITE_OK;
}

void gb_sql_close(sqlite3 *connection) { api.sqlite3_close_v2(connection); }
const char *gb_sql_message(sqlite3 *connection) { return api.sqlite3_errmsg(connection); }

sqlite3_stmt *gb_sql_prepare(sqlite3 *connection, const char *text) {
    sqlite3_stmt *statement = NULL;
    api.sqlite3_prepare_v2(connection, text, -1, &statement, NULL);
    return statement;
}

void gb_sql_finalize(sqlite3_stmt *statement) { api.sqlite3_finalize(statement); }
void gb_sql_reset(sqlite3_stmt *statement) { api.sqlite3_reset(statement); }

gb_sql_step gb_sql_next(sqlite3_stmt *statement) {
    int status = api.sqlite3_step(statement);
    return status == SQLITE_ROW    ? GB_SQL_ROW
           : status == SQLITE_DONE ? GB_SQL_DONE
           : status == SQLITE_BUSY ? GB_SQL_BUSY
                                   : GB_SQL_FAILED;
}

bool gb_sql_bind_integer(sqlite3_stmt *statement, int index, int64_t value) {
    return api.sqlite3_bind_int64(statement, index, value) == SQLITE_OK;
}

bool gb_sql_bind_text(sqlite3_stmt *statement, int index, const uint8_t *bytes, int count) {
    return api.sqlite3_bind_text(statement, index, count ? (const char *)bytes : "", count,
                                 SQLITE_TRANSIENT) == SQLITE_OK;
}

int64_t gb_sql_integer(sqlite3_stmt *statement, int column) {
    return api.sqlite3_column_int64(statement, column);
}
double gb_sql_real(sqlite3_stmt *statement, int column) {
    return api.sqlite3_column_double(statement, column);
}
const unsigned char *gb_sql_text(sqlite3_stmt *statement, int column) {
    return api.sqlite3_column_text(statement, column);
}
