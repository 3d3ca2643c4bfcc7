/**
 * The format {@code gluonts}: time series, with a row for each series or for each time step. It reads its files
 * through the {@code Format} classes of JSON Lines, Arrow and Parquet, and may use the shared {@code formats}
 * packages.
 */
package io.windrow.engine.formats.gluonts;
