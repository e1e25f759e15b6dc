// A library with each way in which a method can be named. TRIMMED lacks one of them.
using System;
using System.Collections.Generic;

namespace Parts
{
    public struct Price { public int Cents; }
    public enum Size : byte { Small, Large }

    public class Crate<T> : IComparable<int[]>
    {
        public T Item;
        public T Take() => Item;
        public U Weigh<U>(Func<T, U> scale) => scale(Item);
        int IComparable<int[]>.CompareTo(int[] other) => other.Length;
        public struct Label { public int Print(T item) => 1; }
    }

    public class Till { public class Options { } }
    public class Shelf { public class Options { } }

    public static unsafe class Counter
    {
        public static T Same<T>(T value) => value;
        public static int Set(Till.Options options) => 1;
        public static int Set(Shelf.Options options) => 2;
        public static int Grid(int[,] cells, ref Price price, byte* raw) => cells.Length;
        public static int Native(delegate* unmanaged[Cdecl]<int, void> callback) => 3;
        public static int Typed(TypedReference reference) => 4;
        public static int Zählen(List<KeyValuePair<string, Price>> prices) => prices.Count;
#if !TRIMMED
        public static int Rare() => 5;
#endif
    }
}
