/**
 * Renumbers the episodes, rows and tasks of an append, including GR00T's annotations, which hold task numbers.
 * Exports and windows read a table's tasks through it too. Of the LeRobot packages, it may use {@code folder}.
 */
package io.windrow.engine.formats.lerobot.numbering;
