package io.windrow.engine.demo;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * One simulated pick and place. A script gives the actions; the arm follows them with a lag; and the
 * item moves only because the fingers close on it, carry it and let it fall.
 */
final class Episode {
    static final int FPS = 15;

    /** The share of the way to an action that the motors cover in one frame. */
    private static final double RESPONSE = 0.6;

    private static final double GRIP_ON_ITEM = Workcell.ITEM_SIZE / Arm.WIDEST_GAP;
    private static final double REACH_TOLERANCE = 0.012;
    private static final double GRAVITY = 9.81;
    private static final double HOVER_HEIGHT = 0.13;

    private final Random random;
    private final int task;
    private final Pose bin;
    private final List<Solid> fixed = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();

    /** The world at one frame, and the action taken in it. */
    record Step(Joints state, Joints action, Solid item) {}

    /** The same number gives the same episode. */
    Episode(int number) {
        // Random gives similar first values for similar seeds, so the episode's number is spread out.
        random = new Random(0x9E3779B97F4A7C15L * (number + 1));
        task = number % Workcell.ITEMS.size();
        bin = Pose.WORLD
                .at(Vector.polar(between(0.27, 0.31), between(0.6, 0.8), 0))
                .turnedAboutZ(between(0.3, 0.9));
        fixed.addAll(Workcell.bin(bin));
        List<Solid> items = scatterItems();
        Solid item = items.remove(task);
        fixed.addAll(items);
        simulate(script(item.pose(), Faults.framesAtRest(number)), item);
    }

    /** The position of its item in {@link Workcell#ITEMS}. */
    int task() {
        return task;
    }

    Pose bin() {
        return bin;
    }

    List<Step> steps() {
        return steps;
    }

    /** Everything that casts a shadow. */
    List<Solid> solids(Step step) {
        List<Solid> solids = new ArrayList<>(fixed);
        solids.add(step.item());
        solids.addAll(new Arm(step.state()).solids());
        return solids;
    }

    /** Puts each item in a sector of its own, so that the fingers never touch a neighbour. */
    private List<Solid> scatterItems() {
        List<Double> bearings = new ArrayList<>(List.of(-0.98, -0.52, -0.06));
        Collections.shuffle(bearings, random);
        List<Solid> items = new ArrayList<>();
        for (Workcell.Item item : Workcell.ITEMS) {
            double bearing = bearings.get(items.size()) + between(-0.05, 0.05);
            Vector place = Vector.polar(between(0.23, 0.35), bearing, Workcell.ITEM_SIZE / 2);
            items.add(item.solid().placed(Pose.WORLD.at(place).turnedAboutZ(bearing + between(-0.6, 0.6))));
        }
        return items;
    }

    private List<Joints> script(Pose item, int framesAtRest) {
        Vector place = item.origin();
        Vector drop = bin.point(between(-0.012, 0.012), between(-0.012, 0.012), 0.085);
        double roll = place.bearing() - item.x().bearing();
        double pace = between(0.8, 1.25);
        Joints rest = Arm.reaching(Vector.polar(between(0.2, 0.23), between(-0.35, 0.1), between(0.17, 0.2)), 0, 0.3);
        List<Joints> actions = new ArrayList<>(Collections.nCopies(framesAtRest, rest));
        move(actions, Arm.reaching(place.atHeight(HOVER_HEIGHT), roll, 1), 1.1 * pace);
        move(actions, Arm.reaching(place, roll, 1), 0.8 * pace);
        move(actions, Arm.reaching(place, roll, 0.2), 0.6);
        move(actions, Arm.reaching(place.atHeight(HOVER_HEIGHT), roll, 0.2), 0.6 * pace);
        double swing = drop.bearing() - place.bearing();
        move(actions, Arm.reaching(drop.atHeight(HOVER_HEIGHT), 0, 0.2), (0.5 + 0.5 * swing) * pace);
        move(actions, Arm.reaching(drop, 0, 0.2), 0.4 * pace);
        move(actions, Arm.reaching(drop, 0, 1), 0.5);
        move(actions, rest, pace);
        return actions;
    }

    /** Adds a minimum-jerk motion to the goal, which is how a person's hand moves. */
    private static void move(List<Joints> actions, Joints goal, double seconds) {
        Joints start = actions.get(actions.size() - 1);
        long frames = Math.round(seconds * FPS);
        for (int frame = 1; frame <= frames; frame++) {
            double time = (double) frame / frames;
            actions.add(start.towards(goal, time * time * time * (10 - 15 * time + 6 * time * time)));
        }
    }

    private void simulate(List<Joints> actions, Solid item) {
        Joints state = actions.get(0);
        Pose place = item.pose();
        Pose inHand = null;
        double fallSpeed = 0;
        for (Joints action : actions) {
            steps.add(new Step(state, action, item.placed(place)));
            state = state.towards(action, RESPONSE);
            Pose grip = new Arm(state).grip();
            boolean betweenFingers = grip.origin().minus(place.origin()).length() < REACH_TOLERANCE;
            if (state.gripper() <= GRIP_ON_ITEM && (inHand != null || betweenFingers)) {
                state = state.withGripper(GRIP_ON_ITEM);
                inHand = inHand == null ? place.within(grip) : inHand;
                place = inHand.carriedBy(grip);
                fallSpeed = 0;
            } else {
                inHand = null;
                double fall = fallSpeed / FPS + GRAVITY / (2 * FPS * FPS);
                fallSpeed += GRAVITY / FPS;
                Vector centre = place.origin();
                place = place.at(centre.atHeight(Math.max(restingHeight(centre), centre.z() - fall)));
            }
        }
    }

    private double restingHeight(Vector centre) {
        Vector inBin = bin.localPoint(centre);
        boolean overBin = Math.max(Math.abs(inBin.x()), Math.abs(inBin.y())) < Workcell.BIN_SIDE / 2;
        return Workcell.ITEM_SIZE / 2 + (overBin ? Workcell.BIN_FLOOR : 0);
    }

    private double between(double least, double most) {
        return least + (most - least) * random.nextDouble();
    }
}
