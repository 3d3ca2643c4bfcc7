/**
 * Builds each video's index once, in a child process, so that a file that crashes FFmpeg cannot stop the server. It is
 * internal to {@code media}, and may use {@code container}, {@code decode} and {@code ffmpeg}.
 */
package io.windrow.engine.media.probe;
