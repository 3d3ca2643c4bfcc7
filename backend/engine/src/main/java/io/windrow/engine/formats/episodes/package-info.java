/**
 * What the formats of episodes share: a format gives each episode as arrays, and {@link EpisodeFormat} makes the table
 * of frames. It may use {@code contract} and {@code source}.
 */
package io.windrow.engine.formats.episodes;
