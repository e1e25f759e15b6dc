package com.example

class Feed {
    fun render(position: Int) = println(position)
}
