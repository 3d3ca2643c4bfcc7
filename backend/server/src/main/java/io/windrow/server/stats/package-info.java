/**
 * Computes a version's statistics, and the differences between two versions, as jobs. Statistics are stored by
 * fingerprint, so equal versions share them. It uses {@code versions} and {@code jobs}.
 */
package io.windrow.server.stats;
