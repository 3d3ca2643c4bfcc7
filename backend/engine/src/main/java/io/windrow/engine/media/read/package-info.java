/**
 * Fills a batch with pixels: it takes frames from the cache, groups the missing ones by GOP (a keyframe and the frames
 * that depend on it), and decodes the groups on a pool of threads. It is internal to {@code media}, and may use every
 * other sub-package but {@code encode}.
 */
package io.windrow.engine.media.read;
