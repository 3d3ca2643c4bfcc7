/**
 * Gives the files of an import, from the server's disk, an upload, S3 or the Hugging Face Hub. It checks that a
 * path is allowed, and downloads remote files when they are needed. It uses no other {@code formats} package.
 */
package io.windrow.engine.formats.source;
