/**
 * What a format implements, and what it is handed: a {@link Format} turns a {@link Reading} into {@link Rows}. This
 * package may use {@code formats.source} and the engine's ground packages, and it knows no format.
 */
package io.windrow.engine.formats.contract;
