/**
 * Reads the structure of a video or image file without decoding it: its codec, size and rotation, and where each packet
 * is. It is internal to {@code media}, and may use {@code ffmpeg}.
 */
package io.windrow.engine.media.container;
