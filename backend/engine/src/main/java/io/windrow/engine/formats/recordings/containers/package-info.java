/**
 * Reads the messages of MCAP files, ROS 1 bags and ROS 2's SQLite files, in the order of the file and without decoding
 * them. No reader needs an index, so a recorder that was killed loses only its last messages.
 */
package io.windrow.engine.formats.recordings.containers;
