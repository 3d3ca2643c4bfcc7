/**
 * Finds likely faults in recorded episodes, such as gaps in time, frozen sensors and dark video. {@link QualityPass}
 * reads a version once and shows each group to every check; a new check is one class, listed there. It may use
 * {@code kind}, {@code batch} and the packages below them, but no particular kind.
 */
package io.windrow.engine.quality;
