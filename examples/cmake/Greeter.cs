using System;

static class Greeter
{
    static string Hello() => "Hello";
    static string Welcome() => "Welcome";
    static string Thanks() => "Thanks";
    static string Sorry() => "Sorry";
    static string Goodbye() => "Goodbye";

    // With a number, it says that many of its phrases.
    static void Main(string[] arguments)
    {
        Func<string>[] phrases = { Hello, Welcome, Thanks, Sorry, Goodbye };
        int count = arguments.Length > 0 ? int.Parse(arguments[0]) : 1;
        for (int i = 0; i < count; i++)
            Console.WriteLine(phrases[i]());
    }
}
