/**
 * Imports raw recordings as a table of streams. A reader in {@code containers} gives the messages of an MCAP
 * file or a ROS bag, and the classes here decode them, store their pictures and summarise them. It may use
 * {@code contract}, {@code source}, and the messages and catalog of {@code streams}.
 */
package io.windrow.engine.formats.recordings;
