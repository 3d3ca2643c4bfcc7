/**
 * Runs exports of versions as jobs, and lists, serves and deletes their files. It uses {@code versions}, {@code jobs}
 * and the engine's {@code Exporter}.
 */
package io.windrow.server.exports;
