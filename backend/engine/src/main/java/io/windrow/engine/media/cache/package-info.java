/**
 * The frame cache's files, and its choice of which decoded frames to keep. It is internal to {@code media}, and may use
 * {@code ffmpeg}.
 */
package io.windrow.engine.media.cache;
