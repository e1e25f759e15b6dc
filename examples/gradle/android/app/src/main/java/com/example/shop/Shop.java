package com.example.shop;

public class Shop extends android.app.Application {}
