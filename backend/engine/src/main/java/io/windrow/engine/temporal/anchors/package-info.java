/**
 * Decides which samples exist and in what order. An anchor is the entity and the time of one sample. It uses {@code
 * tables}, {@code arrays} and {@code scalars}.
 */
package io.windrow.engine.temporal.anchors;
