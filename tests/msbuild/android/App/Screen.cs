public static class Screen
{
    public static int Show() => 1;
    public static int Hide() => 2;
    public static int Turn() => 3;
}
