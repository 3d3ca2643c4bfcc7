/**
 * What all native code needs: loading FFmpeg, checking its results, scaling pictures, and allocating and pooling native
 * resources. It is internal to {@code media}, and uses no other sub-package.
 */
package io.windrow.engine.media.ffmpeg;
