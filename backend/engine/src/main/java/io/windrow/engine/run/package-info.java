/**
 * Turns a request for a run into a {@code RunPlan}, a plan into steps, and a checkpoint into the plan that resumes
 * it. Stored plans must give the same steps in every later release. It uses {@code order} and {@code version}, and
 * stores nothing itself.
 */
package io.windrow.engine.run;
