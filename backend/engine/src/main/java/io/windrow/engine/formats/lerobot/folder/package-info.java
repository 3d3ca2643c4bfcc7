/**
 * Reads a LeRobot folder as its writer left it: {@code info.json}, the lists of episodes and tasks, and the data
 * files. It also has the import's options and collects its warnings. It uses no other LeRobot package.
 */
package io.windrow.engine.formats.lerobot.folder;
