/**
 * The contract between a kind and the rest of Windrow: {@link io.windrow.engine.kind.Kind}, the samples that it builds, and
 * the capabilities that it may offer. It uses the ground packages, and knows no kind by name.
 */
package io.windrow.engine.kind;
