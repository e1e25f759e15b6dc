public static class Words
{
    public static int Start() => 0;
    public static int Hello() => 1;
    public static int Welcome() => 2;
    public static int Thanks() => 3;
    public static int Sorry() => 4;
    public static int Goodbye() => 5;
}
