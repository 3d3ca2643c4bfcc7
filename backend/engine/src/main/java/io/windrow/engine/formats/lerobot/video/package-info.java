/**
 * Finds the frame of a camera's video that belongs to each row of an episode. Of the LeRobot packages, it may use
 * {@code folder}.
 */
package io.windrow.engine.formats.lerobot.video;
