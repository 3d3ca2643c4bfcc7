/**
 * The one exception that users see, {@link WindrowException}, and its stable codes. Every package may use this one, and
 * it uses none.
 */
package io.windrow.engine.error;
