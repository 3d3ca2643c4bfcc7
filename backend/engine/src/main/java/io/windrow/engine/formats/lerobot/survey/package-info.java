/**
 * The first pass over a LeRobot dataset. It checks each episode's rows and videos, and works out the table's
 * columns. Of the LeRobot packages, it may use {@code folder}, {@code video} and {@code numbering}.
 */
package io.windrow.engine.formats.lerobot.survey;
