package io.windrow.engine.demo;

import java.util.ArrayList;
import java.util.List;

/** What stays the same in every episode: the room, the table, the front camera and the things to pick up. */
final class Workcell {
    static final double ITEM_SIZE = 0.042;
    static final double BIN_FLOOR = 0.005;
    static final double BIN_SIDE = 0.14;

    static final Camera FRONT_CAMERA =
            new Camera(Pose.looking(new Vector(0.86, 0.16, 0.50), new Vector(0.15, -0.03, 0.145), Vector.Z), 52);

    /** The room's surfaces. They are left out of the shadow map. */
    static final List<Solid> ROOM = List.of(
            Solid.box(
                    Pose.WORLD.moved(0.22, 0, -0.002),
                    0.72,
                    0.84,
                    0.004,
                    Paint.of(0x4F6475, 0).withGrid()),
            Solid.box(Pose.WORLD.moved(0.4, 0, -0.024), 1.7, 3, 0.04, Paint.of(0xD9B98F, 0)),
            Solid.box(Pose.WORLD.moved(-0.47, 0, 0.5), 0.04, 3, 1.2, Paint.of(0xE6EAF0, 0)));

    static final List<Item> ITEMS = List.of(
            new Item("red cube", Solid.box(Pose.WORLD, ITEM_SIZE, ITEM_SIZE, ITEM_SIZE, Paint.of(0xF03A37, 0.2))),
            new Item("green ball", Solid.sphere(Pose.WORLD, ITEM_SIZE / 2, Paint.of(0x3FD067, 0.6))),
            new Item("yellow can", Solid.cylinder(Pose.WORLD, ITEM_SIZE / 2, ITEM_SIZE, Paint.of(0xFFD630, 0.4))));

    private static final double BIN_HEIGHT = 0.06;
    private static final Paint BIN = Paint.of(0x3D8BFF, 0.15);

    record Item(String name, Solid solid) {
        String task() {
            return "Pick up the %s and put it in the bin.".formatted(name);
        }
    }

    private Workcell() {}

    static List<Solid> bin(Pose place) {
        List<Solid> parts = new ArrayList<>();
        parts.add(Solid.box(place.moved(0, 0, BIN_FLOOR / 2), BIN_SIDE, BIN_SIDE, BIN_FLOOR, BIN));
        for (int side = 0; side < 4; side++) {
            Pose wall = place.turnedAboutZ(side * Math.PI / 2).moved(BIN_SIDE / 2, 0, BIN_HEIGHT / 2);
            parts.add(Solid.box(wall, 0.006, BIN_SIDE + 0.006, BIN_HEIGHT, BIN));
        }
        return parts;
    }
}
