/**
 * Defines the read plan ({@link OutputColumn}) with which every kind describes its samples, and turns a plan into
 * Arrow, JSON or Paimon rows. It knows no kind. It may use {@code cache}, {@code table}, {@code media}, {@code value},
 * {@code job} and {@code error}.
 */
package io.windrow.engine.batch;
