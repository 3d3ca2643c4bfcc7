/**
 * Importing: a source gives files, a format turns them into rows and pictures, and {@link ImportWriter} commits them.
 * {@link Importer} is the entry point, and {@link Formats} is the only class that names the formats. Each format has a
 * package below this one, and may use {@code contract}, {@code source}, {@code files} and {@code text}.
 */
package io.windrow.engine.formats;
