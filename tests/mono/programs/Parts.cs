// A library with each kind of signature that a profile can hold.
using System;
using System.Collections.Generic;

namespace Parts
{
    public struct Price
    {
        public int Cents;
        public static implicit operator int(Price price) { return price.Cents; }
        public static implicit operator double(Price price) { return price.Cents / 100.0; }
    }

    public class Crate<T> : IDisposable
    {
        T content;
        public void Fill(T value) { content = value; }
        public Crate<U> Swap<U>(U other) { return new Crate<U>(); }
        void IDisposable.Dispose() { content = default(T); }
    }

    public class Aisle
    {
        public class Shelf
        {
            public class Slot
            {
                public static Slot Find(Shelf shelf) { return null; }
            }
        }
    }

    public static class Till
    {
        public static sbyte Narrow(bool a, char b, byte c, short d, ushort e, uint f) { return 0; }
        public static float Wide(long a, ulong b, IntPtr c, UIntPtr d, object e) { return 0; }
        public static string[][] Arrays(int[,,] cube, Price[] prices) { return null; }
        public static unsafe void* Addresses(ref Price price, out int rest, byte** bytes)
        {
            rest = 0;
            return null;
        }
        public static Environment.SpecialFolder Foreign(Dictionary<int, List<Price>> all) { return 0; }
        public static T Same<T>(T value) { return value; }
        public static void Unused() { }
    }
}
