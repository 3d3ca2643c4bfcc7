/**
 * Decodes packets with libavcodec or dav1d, and converts the pictures to RGB, all on the calling thread. It is internal
 * to {@code media}, and may use {@code container} and {@code ffmpeg}.
 */
package io.windrow.engine.media.decode;
