/**
 * The routes behind the UI's browsing and review screens: groups, signals, pictures and the state of a review. It
 * only reads, from {@code datasets}, {@code versions} and {@code quality}.
 */
package io.windrow.server.review;
