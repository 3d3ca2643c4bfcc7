/**
 * Starts and supervises the private PostgreSQL in the home folder when no other database is configured, and keeps
 * disk space in reserve for it. It may use {@code settings} and {@code startup}.
 */
package io.windrow.server.postgres;
