/**
 * The kind {@code windows}: a sample is rows at fixed offsets from an anchor row, within one episode or series. A version is
 * built in stages, each of which knows only the one before: rows, curation, anchors, windows, transforms. It uses the contract in
 * {@code kind}, {@code streams}, {@code transform} and the ground packages, and no other kind.
 */
package io.windrow.engine.windows;
