/**
 * Encodes RGB frames and writes packets into mp4 files. It is internal to {@code media}, and may use {@code ffmpeg}.
 */
package io.windrow.engine.media.encode;
