// The part of SQLite that the cache needs. Call gb_sqlite_load first, and use a connection from one thread at
// a time.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct sqlite3 sqlite3;
typedef struct sqlite3_stmt sqlite3_stmt;

typedef enum { GB_SQL_ROW, GB_SQL_DONE, GB_SQL_BUSY, GB_SQL_FAILED } gb_sql_step;

// If `is_read_only`, `path` is a URI. A connection is stored even on failure, for gb_sql_message, and must be
// closed either way.
bool gb_sql_open(const char *path, bool is_read_only, int patience_milliseconds, sqlite3 **connection);
void gb_sql_close(sqlite3 *connection);
const char *gb_sql_message(sqlite3 *connection);

// Returns NULL on failure.
sqlite3_stmt *gb_sql_prepare(sqlite3 *connection, const char *text);
void gb_sql_finalize(sqlite3_stmt *statement);
gb_sql_step gb_sql_next(sqlite3_stmt *statement);
void gb_sql_reset(sqlite3_stmt *statement);

// Parameters count from 1, and columns from 0. Bound bytes are copied.
bool gb_sql_bind_integer(sqlite3_stmt *statement, int index, int64_t value);
bool gb_sql_bind_text(sqlite3_stmt *statement, int index, const uint8_t *bytes, int count);
int64_t gb_sql_integer(sqlite3_stmt *statement, int column);
double gb_sql_real(sqlite3_stmt *statement, int column);
// Returns NULL for an SQL NULL.
const unsigned char *gb_sql_text(sqlite3_stmt *statement, int column);
