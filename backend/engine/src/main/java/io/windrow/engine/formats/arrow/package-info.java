/**
 * The format {@code arrow}: Arrow IPC files and streams, turned into Paimon's rows. It may use {@code contract},
 * {@code source} and {@code files}.
 */
package io.windrow.engine.formats.arrow;
