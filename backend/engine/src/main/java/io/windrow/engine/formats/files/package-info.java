/**
 * The base of formats in which each file holds rows, such as Parquet and CSV. It picks a folder's data files,
 * merges their columns, adds those of {@code key=value} folders and applies {@code options.where}. It may use
 * {@code contract} and {@code source}, and no format.
 */
package io.windrow.engine.formats.files;
