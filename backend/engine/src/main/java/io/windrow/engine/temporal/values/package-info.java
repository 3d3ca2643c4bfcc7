/**
 * What a sample holds: features, labels, lists of events and the timeline. Each is checked once and becomes a formula
 * that is evaluated for a row at an anchor time. It uses {@code anchors}, {@code tables} and {@code scalars}.
 */
package io.windrow.engine.temporal.values;
