// NEXT is a later revision: it has a lambda more, a renamed class and a method with another result.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

#if NEXT
class Basket
#else
class Cart
#endif
{
    public int Count;
    public int Add(int amount) { return Count += amount * 12; }
    public override string ToString() { return "a cart of " + Count; }
}

class Box<T>
{
    public T Item;
#if NEXT
    public T Unpack(bool loudly) { if (loudly) Console.WriteLine("taken"); return Item; }
#else
    public T Take(bool loudly) { if (loudly) Console.WriteLine("taken"); return Item; }
#endif
    public int Pick(T item) { return 1; }
    public int Pick(T[] items) { return 2; }
}

static class Store
{
    static int Apply(Func<int, int> step) { return step(1); }

#if NEXT
    static IEnumerable<int> Unused() { yield return Apply(n => n % 5); }
    static long Total(Basket cart) { return cart.Add(2) + cart.ToString().Length; }
#else
    static int Total(Cart cart) { return cart.Add(2) + cart.ToString().Length; }
#endif

    static async Task<int> Pay() { await Task.Delay(1); return 42; }

    static void Main(string[] arguments)
    {
#if NEXT
        if (arguments.Length > 5)
            Apply(n => n - 7);
        var box = new Box<Basket> { Item = new Basket() };
        Total(box.Unpack(false));
#else
        var box = new Box<Cart> { Item = new Cart() };
        Total(box.Take(false));
#endif
        Console.WriteLine(Apply(n => n * 2) + Apply(n => n << 3) + Apply(n => n + box.Pick(box.Item))
            + Pay().Result);
    }
}
