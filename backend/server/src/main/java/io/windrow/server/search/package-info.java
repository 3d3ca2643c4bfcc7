/**
 * Finds similar windows in a version, and builds search indexes as jobs. It uses {@code versions}, {@code jobs} and
 * the engine's {@code Search}.
 */
package io.windrow.server.search;
