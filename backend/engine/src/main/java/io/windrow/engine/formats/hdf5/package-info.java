/**
 * The format {@code hdf5}: a group for each episode, as robomimic and LIBERO write it, or a file for each, as ALOHA
 * does. jHDF reads the files' structure. It may use {@code contract}, {@code source} and {@code episodes}.
 */
package io.windrow.engine.formats.hdf5;
