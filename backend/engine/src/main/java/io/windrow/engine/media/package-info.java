/**
 * Turns videos and images into RGB frames and back, and is the only part of the engine that calls FFmpeg. Other
 * packages use the classes here, starting with {@link FrameReader}; the sub-packages are internal. It knows nothing
 * about tables, and may use only {@code value}, {@code job} and {@code error}.
 */
package io.windrow.engine.media;
