/**
 * The kind {@code mixture}: the samples of other pinned versions, end to end, which runs draw by weight. It reaches its parts
 * only through the contract in {@code kind}, so a part can be of any other kind.
 */
package io.windrow.engine.mixture;
