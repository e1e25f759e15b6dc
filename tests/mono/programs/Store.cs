// Each argument takes a path of its own. -define:NEXT makes the next revision.
using System;
using Parts;

static class Program
{
    static void Main(string[] words)
    {
        foreach (string word in words) {
            if (word == "browse")
                Store.Käufer.Browse();
            if (word == "pay")
                Store.Käufer.Pay();
            if (word == "parts")
                UseParts();
            if (word == "wait") {
                Console.WriteLine("ready");
                Console.ReadLine();
            }
        }
    }

    static unsafe void UseParts()
    {
        var price = new Price();
        int cents = price;
        double whole = price;
        using (var crate = new Crate<Price>()) {
            crate.Fill(price);
            crate.Swap(price);
        }
        new Crate<string>().Fill("shared");
        Aisle.Shelf.Slot.Find(null);
        Till.Narrow(true, 'a', 1, 2, 3, 4);
        Till.Wide(1, 2, IntPtr.Zero, UIntPtr.Zero, whole);
        Till.Arrays(null, null);
        Till.Addresses(ref price, out cents, null);
        Till.Foreign(null);
        Till.Same(price);
        Till.Same(new int[0]);
    }
}

namespace Store
{
    static class Käufer
    {
        public static void Browse() { 探す("tea"); }
        static bool 探す(string name) { return name.Length > 0; }
#if NEXT
        public static void Pay() { Total(3); }
        static long Total(int count) { return count * 2; }
#else
        public static void Pay() { Total(3); Receipt.Print(); }
        static int Total(int count) { return count * 2; }
#endif
        public static void Complain() { }
    }

#if !NEXT
    static class Receipt
    {
        public static void Print() { }
    }
#endif
}
