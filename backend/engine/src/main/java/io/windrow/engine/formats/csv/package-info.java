/**
 * The format {@code csv}. It finds a file's separator and header, and each column's type from its cells. It may
 * use {@code contract}, {@code source}, {@code files} and {@code text}.
 */
package io.windrow.engine.formats.csv;
