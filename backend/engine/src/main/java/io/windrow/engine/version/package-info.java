/**
 * Joins the parts of the engine: it registers the kinds, turns a spec into a manifest, and opens a manifest as samples. It is
 * the only package that may name a kind's classes.
 */
package io.windrow.engine.version;
