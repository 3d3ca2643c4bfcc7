/**
 * Shapes the OpenAPI document that springdoc makes from the controllers. It may look at any feature's types, and
 * nothing uses it.
 */
package io.windrow.server.openapi;
