package com.example.greeter;

public final class Greeter {
    private Greeter() {}

    public static String hello() {
        return "Hello";
    }

    public static String welcome() {
        return "Welcome";
    }

    public static String thanks() {
        return "Thanks";
    }

    public static String goodbye() {
        return "Goodbye";
    }
}
