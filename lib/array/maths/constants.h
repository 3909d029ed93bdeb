/* Written by constants.sollya. Polynomials start at the lowest power. */
#ifndef LANE_ARRAY_MATHS_CONSTANTS_H
#define LANE_ARRAY_MATHS_CONSTANTS_H

#include "simd/maths.h"

#if ELEM_BITS == 32

/* For the bases e, 2 and 10. A high part of log(2) has room to be multiplied exactly by any exponent. */
static const elem log_of_two[] = {0x1.62e43p-1, 0x1p0, 0x1.344136p-2};
static const elem log_of_two_high[] = {0x1.62e4p-1, 0x1p0, 0x1.344p-2};
static const elem log_of_two_low[] = {0x1.7f7d1cp-20, 0, 0x1.3509f8p-18};
static const elem log2_of_base[] = {0x1.715476p0, 0x1p0, 0x1.a934fp1};
static const elem ln_of_base[] = {0x1p0, 0x1.62e43p-1, 0x1.26bb1cp1};
static const elem ln_of_base_low[] = {0, -0x1.05c61p-29, -0x1.12aabap-25};
static const elem log_of_e[] = {0x1p0, 0x1.715476p0, 0x1.bcb7b2p-2};
static const elem log_of_e_low[] = {0, 0x1.4ae0cp-26, -0x1.5b235ep-27};
/* exp_table[i] = 2^(i / TABLE_SIZE), and base^r = 1 + r * exp_terms(r) up to half a step. */
#if TABLE_SIZE == 1
static const elem exp_table[] = {0x1p0};
static const elem exp_terms[][6] = {
    {0x1p0, 0x1.fffff8p-2, 0x1.55548cp-3, 0x1.555b88p-5, 0x1.123d3ap-7, 0x1.6865bp-10},
    {0x1.62e43p-1, 0x1.ebfbd8p-3, 0x1.c6af72p-5, 0x1.3b309p-7, 0x1.5f0e12p-10, 0x1.3fb5f2p-13},
    {0x1.26bb1cp1, 0x1.535248p1, 0x1.046f98p1, 0x1.2bdbcep0, 0x1.156d72p-1, 0x1.a4ac84p-3}};
#elif TABLE_SIZE == 8
static const elem exp_table[] = {0x1p0,        0x1.172b84p0, 0x1.306fep0,  0x1.4bfdaep0,
                                 0x1.6a09e6p0, 0x1.8ace54p0, 0x1.ae89fap0, 0x1.d5818ep0};
static const elem exp_terms[][3] = {{0x1p0, 0x1.000886p-1, 0x1.55595p-3},
                                    {0x1.62e432p-1, 0x1.ec0c42p-3, 0x1.c68e2ep-5},
                                    {0x1.26bb1cp1, 0x1.535d9ap1, 0x1.046fdap1}};
#else
static const elem exp_table[] = {
    0x1p0,        0x1.059b0ep0, 0x1.0b5586p0, 0x1.11301ep0, 0x1.172b84p0, 0x1.1d4874p0, 0x1.2387a6p0, 0x1.29e9ep0,
    0x1.306fep0,  0x1.371a74p0, 0x1.3dea64p0, 0x1.44e086p0, 0x1.4bfdaep0, 0x1.5342b6p0, 0x1.5ab07ep0, 0x1.6247ecp0,
    0x1.6a09e6p0, 0x1.71f75ep0, 0x1.7a1148p0, 0x1.82589ap0, 0x1.8ace54p0, 0x1.93737cp0, 0x1.9c4918p0, 0x1.a5503cp0,
    0x1.ae89fap0, 0x1.b7f77p0,  0x1.c199bep0, 0x1.cb720ep0, 0x1.d5818ep0, 0x1.dfc974p0, 0x1.ea4afap0, 0x1.f50766p0};
static const elem exp_terms[][2] = {
    {0x1.0000f6p0, 0x1.fffff8p-2}, {0x1.62e586p-1, 0x1.ebfbep-3}, {0x1.26bc38p1, 0x1.53524ep1}};
#endif
/* Up to log(2) / 2: e^r = 1 + r + r^2 * expm1_terms(r), sinh(r) = r + r^3 * sinh_terms(r^2), and cosh(r) = 1 + r^2 *
 * cosh_terms(r^2). */
static const elem expm1_terms[] = {0x1p-1, 0x1.5554dcp-3, 0x1.5554e8p-5, 0x1.120c6cp-7, 0x1.6d4e94p-10};
static const elem sinh_terms[] = {0x1.555524p-3, 0x1.11daacp-7};
static const elem cosh_terms[] = {0x1p-1, 0x1.5555p-5, 0x1.6d30b6p-10};
/* Up to 1/5: 2 * atanh(s) = 2s + s^3 * log_terms(s^2) = 2s + 2/3 * s^3 + s^5 * long_log_terms(s^2). */
static const elem log_terms[] = {0x1.555566p-1, 0x1.99619cp-2, 0x1.32d4acp-2};
static const elem long_log_terms[] = {0x1.9999b4p-2, 0x1.2464c2p-2, 0x1.de6b3ap-3};
static const elem two_thirds = 0x1.555556p-1;
static const elem two_thirds_low = -0x1.555556p-26;
/* (1 - x)^(-1/3) up to 1/9, and ((1 - x)^(-2/3) - 1) / x near 0. */
static const elem inverse_cbrt_terms[] = {0x1.ffffa2p-1, 0x1.5552ccp-2, 0x1.caca8p-3, 0x1.66c4b4p-3};
static const elem cbrt_correction[] = {0x1.555556p-1};
static const elem pi_parts[] = {0x1.921fb6p1, -0x1.777a5cp-24, -0x1.ee59dap-49};
/* All are positive, so that taking none of them from -0 leaves -0. */
static const elem pi_parts_below[] = {0x1.921fb4p1, 0x1.4442dp-23, 0x1.84698ap-47};
static const elem inverse_pi = 0x1.45f306p-2;
static const elem inverse_pi_shortfall = 0x1.5a892p-25;
static const elem tan_of_eighth_pi = 0x1.a8279ap-2;
static const elem degrees_per_radian = 0x1.ca5dc2p5;
static const elem radians_per_degree = 0x1.1df46ap-6;
/* f(x) = x + x^3 * f_terms(x^2): sin a little past pi / 2, asin up to 1/2, and atan up to 1 (f32) or tan(pi / 8). */
#if IS_PORTABLE
static const elem sin_terms[] = {-0x1.55554cp-3, 0x1.110ed8p-7, -0x1.9f705cp-13, 0x1.5dbeccp-19};
#else
static const elem sin_terms[] = {-0x1.55554cp-3, 0x1.110ed8p-7, -0x1.9f705cp-13, 0x1.5db6ccp-19};
#endif
static const elem asin_terms[] = {0x1.5555c8p-3, 0x1.330206p-4, 0x1.747b72p-5, 0x1.8c415ap-6, 0x1.5959aap-5};
static const elem atan_terms[] = {-0x1.5554dcp-2, 0x1.9978eep-3, -0x1.230abp-3,  0x1.b4dfdcp-4,
                                  -0x1.3553f4p-4, 0x1.61f756p-5, -0x1.0c23fep-6, 0x1.7ec1c4p-9};
/* tan(x) = (x + x^3 * tan_above(x^2)) / (1 + x^2 * tan_below(x^2)), up to pi / 4. */
static const elem tan_above[] = {-0x1.c71c72p-4, 0x1.1566acp-10};
static const elem tan_below[] = {-0x1.c71c72p-2, 0x1.041042p-6};

#if TABLE_SIZE == 32
/* log(m) = log_table[i] + r * log_table_terms(r), where r = m * log_inverses[i] - 1. */
static const elem log_inverses[][16] = {
    {0x1p0, 0x1.e0e04cp-1, 0x1.c3c3b8p-1, 0x1.aaabd4p-1, 0x1.9435e4p-1, 0x1.7ffed6p-1, 0x1.6db808p-1, 0x1.5d173ep-1,
     0x1.4deaeap-1, 0x1.3ffffep-1, 0x1.33345ep-1, 0x1.276156p-1, 0x1.1c71c8p-1, 0x1.12493p-1, 0x1.084af4p-1, 0x1p-1},
    {0x1p0, 0x1.e0e0bcp-1, 0x1.c3c348p-1, 0x1.aaaa18p-1, 0x1.94353cp-1, 0x1.7ffee6p-1, 0x1.6db7b6p-1, 0x1.5d1778p-1,
     0x1.4de8dp-1, 0x1.400094p-1, 0x1.3333e6p-1, 0x1.2763a2p-1, 0x1.1c71fep-1, 0x1.12499ep-1, 0x1.084c3p-1, 0x1p-1},
    {0x1p0, 0x1.e0e294p-1, 0x1.c3c2a4p-1, 0x1.aaabb2p-1, 0x1.9435d8p-1, 0x1.7ffffep-1, 0x1.6db7p-1, 0x1.5d1636p-1,
     0x1.4de99cp-1, 0x1.400008p-1, 0x1.33334p-1, 0x1.2761ap-1, 0x1.1c716p-1, 0x1.124804p-1, 0x1.084aa6p-1, 0x1p-1}};
static const elem log_table[][16] = {{0, 0x1.00e14ap-4, 0x1.0055bep-3, 0x1.755f6ep-3, 0x1.e41fd2p-3, 0x1.26993cp-2,
                                      0x1.5888e4p-2, 0x1.882f36p-2, 0x1.b5b048p-2, 0x1.e148a8p-2, 0x1.0588fep-1,
                                      0x1.19a1ap-1, 0x1.2cf25ep-1, 0x1.3f9112p-1, 0x1.52919ap-1, 0x1.62e43p-1},
                                     {0, 0x1.72941cp-4, 0x1.71d306p-3, 0x1.0d5aep-2, 0x1.5d3b32p-2, 0x1.a903d4p-2,
                                      0x1.f11048p-2, 0x1.1ae63ep-1, 0x1.3bbe66p-1, 0x1.5b2ae8p-1, 0x1.7951ep-1,
                                      0x1.964924p-1, 0x1.b22c18p-1, 0x1.cd0862p-1, 0x1.e8702p-1, 0x1p0},
                                     {0, 0x1.be1d4ep-6, 0x1.bd5522p-5, 0x1.444f44p-4, 0x1.a4817ep-4, 0x1.ffbfccp-4,
                                      0x1.2b44d4p-3, 0x1.54a846p-3, 0x1.7c2f6p-3, 0x1.a20992p-3, 0x1.c6587ep-3,
                                      0x1.e93d88p-3, 0x1.0566cap-2, 0x1.15945cp-2, 0x1.26144p-2, 0x1.344136p-2}};
static const elem log_table_terms[][4] = {{0x1p0, -0x1.000014p-1, 0x1.557a9p-2, -0x1.fd5a9p-3},
                                          {0x1.715476p0, -0x1.71548ep-1, 0x1.ecae54p-2, -0x1.6fc3b2p-2},
                                          {0x1.bcb7bp-2, -0x1.bcb7c2p-3, 0x1.28ab1cp-3, -0x1.bbb10cp-4}};
/* log(2), to go with the table. Base 10 has a rest, which is positive so that infinities add up. */
static const elem log_table_two[] = {0x1.62e43p-1, 0x1p0, 0x1.344134p-2};
static const elem log10_of_two_rest = 0x1.09f7ap-26;
/* 2^(i / LANES), and up to half a step, 6 * e^r = 6 + 6r + sigmoid_square_term * r^2 + r^3. */
static const elem sigmoid_table[] = {0x1p0,        0x1.0b5586p0, 0x1.172b84p0, 0x1.2387a6p0, 0x1.306fep0,  0x1.3dea64p0,
                                     0x1.4bfdaep0, 0x1.5ab07ep0, 0x1.6a09e6p0, 0x1.7a1148p0, 0x1.8ace54p0, 0x1.9c4918p0,
                                     0x1.ae89fap0, 0x1.c199bep0, 0x1.d5818ep0, 0x1.ea4afap0};
static const elem sigmoid_square_term = 0x1.800334p1;
/* For each piece of tanh: the coefficients of five powers of x - start, then the start. */
static const elem tanh_pieces[][32] = {
    {0x1.c278a4p-1,
     0x1.d9c6fcp-1,
     0x1.e878ap-1,
     0x1.f1994ep-1,
     0x1.f73776p-1,
     0x1.faa794p-1,
     0x1.fcc04cp-1,
     0x1.fe06ecp-1,
     0x1.fecd6cp-1,
     0x1.ff8f22p-1,
     0x1.ffd678p-1,
     0x1.fff0b8p-1,
     0x1.fffa6p-1,
     0x1.fffdeep-1,
     0x1.ffff3ep-1,
     0x1.ffffb8p-1,
     0x1.ffffe6p-1,
     0x1.fffffcp-1,
     0,
     0x1.ff559ap-5,
     0x1.fd5992p-4,
     0x1.7b8ffap-3,
     0x1.f597eap-3,
     0x1.35f98ap-2,
     0x1.6ef53ep-2,
     0x1.d9353ep-2,
     0x1.1bf47ep-1,
     0x1.45323ep-1,
     0x1.68665p-1,
     0x1.85efacp-1,
     0x1.9e5cb6p-1,
     0x1.b2523cp-1},
    {0x1.cea8bep-3,  0x1.265cdap-3,  0x1.6fcc44p-4,  0x1.c658ap-5,   0x1.16a89cp-5,  0x1.544b04p-6,  0x1.9e905ap-7,
     0x1.f7fe28p-8,  0x1.321496p-8,  0x1.c31098p-10, 0x1.4be308p-11, 0x1.e8fffcp-13, 0x1.6a7f16p-14, 0x1.0c5d82p-15,
     0x1.70c4cap-17, 0x1.311a02p-18, 0x1.7d69fep-20, 0x1.9d6666p-22, 0x1p0,          0x1.fe014ap-1,  0x1.f81536p-1,
     0x1.ee69acp-1,  0x1.e149b4p-1,  0x1.d1157ap-1,  0x1.be3fb8p-1,  0x1.92a942p-1,  0x1.62852ep-1,  0x1.3173fap-1,
     0x1.025076p-1,  0x1.ae0d5ep-2,  0x1.614fe6p-2,  0x1.1f24e6p-2},
    {-0x1.97314ap-3, -0x1.104566p-3,  -0x1.5e963ap-4,  -0x1.b93612p-5,  -0x1.11bf6ap-5,  -0x1.5027b4p-6,
     -0x1.9c197p-7,  -0x1.f4243p-8,   -0x1.2f0866p-8,  -0x1.bf2dccp-10, -0x1.482614p-11, -0x1.e6da3cp-13,
     -0x1.799f6p-14, -0x1.21beaap-15, -0x1.db8978p-18, -0x1.a2a4dp-18,  -0x1.086088p-20, -0x1.bde406p-21,
     0x1.8ed29p-18,  -0x1.fd1736p-5,  -0x1.f58be8p-4,  -0x1.6e5038p-3,  -0x1.d78f9ep-3,  -0x1.1993a6p-2,
     -0x1.3fd4d2p-2, -0x1.742ef6p-2,  -0x1.8960a2p-2,  -0x1.8421e6p-2,  -0x1.6bcbfep-2,  -0x1.47848ap-2,
     -0x1.1df242p-2, -0x1.e7256cp-3},
    {0x1.9ab94ep-4,  0x1.31b084p-4,  0x1.a22192p-5,  0x1.114ff2p-5,  0x1.5ba44ep-6,  0x1.ac469ap-7,  0x1.0d1268p-7,
     0x1.3d7da4p-8,  0x1.7799d8p-9,  0x1.15b656p-10, 0x1.92f068p-12, 0x1.32ca0cp-13, 0x1.157fa2p-14, 0x1.d7e4a4p-16,
     -0x1.38fbfp-18, 0x1.0bdaf4p-17, 0x1.1b3716p-23, 0x1.fe743ap-21, -0x1.55ecbep-2, -0x1.5144d2p-2, -0x1.4092acp-2,
     -0x1.2a4e42p-2, -0x1.06d0f4p-2, -0x1.c1b74p-3,  -0x1.6de55ap-3, -0x1.7dc37p-4,  -0x1.f397e8p-7, 0x1.69d102p-5,
     0x1.592838p-4,  0x1.ab0abcp-4,  0x1.c8ff2ap-4,  0x1.bc7ac8p-4},
    {-0x1.998a5p-6,   -0x1.7db422p-6,  -0x1.2209c4p-6,  -0x1.95ffdap-7,  -0x1.0ea318p-7,  -0x1.46e52ep-8,
     -0x1.bc4cd6p-9,  -0x1.cddd06p-10, -0x1.f3a70ep-11, -0x1.724ba6p-12, -0x1.05ae22p-13, -0x1.a57e68p-15,
     -0x1.ee5462p-16, -0x1.dcc976p-17, 0x1.10d4e8p-17,  -0x1.7a71dp-18,  0x1.b4ed8p-24,   -0x1.af9ae4p-22,
     0x1.05902cp-6,   0x1.fafec8p-5,   0x1.75738cp-4,   0x1.1f7f1ep-3,   0x1.26c9fap-3,   0x1.4c0b5ep-3,
     0x1.5bc3d2p-3,   0x1.3c6becp-3,   0x1.e18cb4p-4,   0x1.446b8ep-4,   0x1.5213c2p-5,   0x1.18d8a2p-6,
     -0x1.200bap-8,   -0x1.0ecb84p-6},
    {0x1.6p0,  0x1.ap0,  0x1.ep0,  0x1.1p1,  0x1.3p1,  0x1.5p1,  0x1.7p1,  0x1.9p1, 0x1.bp1, 0x1.fp1, 0x1.18p2,
     0x1.38p2, 0x1.58p2, 0x1.78p2, 0x1.98p2, 0x1.b8p2, 0x1.d8p2, 0x1.0cp3, 0,       0x1p-4,  0x1p-3,  0x1.8p-3,
     0x1p-2,   0x1.4p-2, 0x1.8p-2, 0x1p-1,   0x1.4p-1, 0x1.8p-1, 0x1.cp-1, 0x1p0,   0x1.2p0, 0x1.4p0}};
#elif TABLE_SIZE == 8
/* log(m) = log_table[i] + r * log_table_terms(r), where r = m * log_inverses[i] - 1. */
static const elem log_inverses[][8] = {
    {0x1p0, 0x1.c3f9d2p-1, 0x1.970e56p-1, 0x1.724336p-1, 0x1.538fccp-1, 0x1.399152p-1, 0x1.234554p-1, 0x1.0f2dccp-1},
    {0x1p0, 0x1.c3f8d6p-1, 0x1.970dd4p-1, 0x1.72421cp-1, 0x1.539064p-1, 0x1.39923ap-1, 0x1.23460ep-1, 0x1.0f2e1p-1},
    {0x1p0, 0x1.c3f81cp-1, 0x1.970da6p-1, 0x1.72438ap-1, 0x1.538faap-1, 0x1.3991c4p-1, 0x1.234512p-1, 0x1.0f2f2ep-1}};
static const elem log_table[][8] = {
    {0, 0x1.37b9c8p-5, 0x1.cb7718p-5, 0x1.06e3dp-4, 0x1.0688d8p-4, 0x1.d3b3ap-5, 0x1.6a2cb8p-5, 0x1.dbd374p-6},
    {0, 0x1.c1d36p-5, 0x1.4b768p-4, 0x1.7b56bp-4, 0x1.7ab788p-4, 0x1.514f08p-4, 0x1.05323cp-4, 0x1.5730dp-5},
    {0, 0x1.0edde2p-6, 0x1.8f2224p-6, 0x1.c8a972p-6, 0x1.c8148p-6, 0x1.963376p-6, 0x1.3a9b04p-6, 0x1.9d0384p-7}};
static const elem log_table_terms[][5] = {
    {0x1p0, -0x1.ffffcep-2, 0x1.55580cp-2, -0x1.00c8f6p-2, 0x1.919346p-3},
    {0x1.715476p0, -0x1.715456p-1, 0x1.ec795p-2, -0x1.72674ep-2, 0x1.1df946p-2},
    {0x1.bcb7b2p-2, -0x1.bcb77ep-3, 0x1.2877ccp-3, -0x1.be3494p-4, 0x1.6495acp-4}};
/* log(2), to go with the table. Base 10 has a rest, which is positive so that infinities add up. */
static const elem log_table_two[] = {0x1.62e43p-1, 0x1p0, 0x1.344134p-2};
static const elem log10_of_two_rest = 0x1.09f7ap-26;
/* 2^(i / LANES), and up to half a step, 6 * e^r = 6 + 6r + sigmoid_square_term * r^2 + r^3. */
static const elem sigmoid_table[] = {0x1p0,        0x1.172b84p0, 0x1.306fep0,  0x1.4bfdaep0,
                                     0x1.6a09e6p0, 0x1.8ace54p0, 0x1.ae89fap0, 0x1.d5818ep0};
static const elem sigmoid_square_term = 0x1.800cdep1;
#endif

#else

/* For the bases e, 2 and 10. A high part of log(2) has room to be multiplied exactly by any exponent. */
static const elem log_of_two[] = {0x1.62e42fefa39efp-1, 0x1p0, 0x1.34413509f79ffp-2};
static const elem log_of_two_high[] = {0x1.62e42fefa3p-1, 0x1p0, 0x1.34413509f7p-2};
static const elem log_of_two_low[] = {0x1.3de6af278ece6p-42, 0, 0x1.3fde623e2566bp-43};
static const elem log2_of_base[] = {0x1.71547652b82fep0, 0x1p0, 0x1.a934f0979a371p1};
static const elem ln_of_base[] = {0x1p0, 0x1.62e42fefa39efp-1, 0x1.26bb1bbb55516p1};
static const elem ln_of_base_low[] = {0, 0x1.abc9e3b39803fp-56, -0x1.f48ad494ea3e9p-53};
static const elem log_of_e[] = {0x1p0, 0x1.71547652b82fep0, 0x1.bcb7b1526e50ep-2};
static const elem log_of_e_low[] = {0, 0x1.777d0ffda0d24p-56, 0x1.95355baaafad3p-57};
/* exp_table[i] = 2^(i / TABLE_SIZE), and base^r = 1 + r * exp_terms(r) up to half a step. */
#if TABLE_SIZE == 1
static const elem exp_table[] = {0x1p0};
static const elem exp_terms[][11] = {
    {0x1p0, 0x1.000000000000cp-1, 0x1.5555555555518p-3, 0x1.555555554fe08p-5, 0x1.111111112055ep-7,
     0x1.6c16c1860aa9ep-10, 0x1.a01a01520123fp-13, 0x1.a01995a324b09p-16, 0x1.71decd41d91bbp-19, 0x1.28b1198713e1bp-22,
     0x1.ae0a7d538e25ap-26},
    {0x1.62e42fefa39efp-1, 0x1.ebfbdff82c5a6p-3, 0x1.c6b08d704a128p-5, 0x1.3b2ab6fb9fd4bp-7, 0x1.5d87fe789f8c1p-10,
     0x1.4309130f8b404p-13, 0x1.ffcbfc61b2e73p-17, 0x1.62bfc5f526e95p-20, 0x1.b5252c940fc5p-24, 0x1.e61e117ea7f08p-28,
     0x1.e9650ee6e54fap-32},
    {0x1.26bb1bbb55516p1, 0x1.53524c73cea77p1, 0x1.0470591de2b46p1, 0x1.2bd7609fd500ap0, 0x1.1429ffd220447p-1,
     0x1.a7ed70a1cb4adp-3, 0x1.16e4dee92d30cp-4, 0x1.41165e69a958ap-6, 0x1.4899e679ca861p-8, 0x1.2f747e6f4cc82p-10,
     0x1.f75e6b7f9cc7cp-13}};
#else
static const elem exp_table[] = {0x1p0,
                                 0x1.0b5586cf9890fp0,
                                 0x1.172b83c7d517bp0,
                                 0x1.2387a6e756238p0,
                                 0x1.306fe0a31b715p0,
                                 0x1.3dea64c123422p0,
                                 0x1.4bfdad5362a27p0,
                                 0x1.5ab07dd485429p0,
                                 0x1.6a09e667f3bcdp0,
                                 0x1.7a11473eb0187p0,
                                 0x1.8ace5422aa0dbp0,
                                 0x1.9c49182a3f09p0,
                                 0x1.ae89f995ad3adp0,
                                 0x1.c199bdd85529cp0,
                                 0x1.d5818dcfba487p0,
                                 0x1.ea4afa2a490dap0};
static const elem exp_terms[][6] = {{0x1.000000000000ap0, 0x1.fffffffffffcp-2, 0x1.55555554054ep-3, 0x1.555555582751p-5,
                                     0x1.11126f467f20ap-7, 0x1.6c15971f3f1d7p-10},
                                    {0x1.62e42fefa39fdp-1, 0x1.ebfbdff82c551p-3, 0x1.c6b08d6e8b56bp-5,
                                     0x1.3b2ab6fe41e4dp-7, 0x1.5d89be6baa38dp-10, 0x1.4308088188a2ap-13},
                                    {0x1.26bb1bbb55521p1, 0x1.53524c73cea3ep1, 0x1.0470591ce29c5p1, 0x1.2bd760a255c07p0,
                                     0x1.142b61e59b36ap-1, 0x1.a7ec133fc6b27p-3}};
#endif
/* Up to log(2) / 2: e^r = 1 + r + r^2 * expm1_terms(r), sinh(r) = r + r^3 * sinh_terms(r^2), and cosh(r) = 1 + r^2 *
 * cosh_terms(r^2). */
static const elem expm1_terms[] = {0x1p-1,
                                   0x1.5555555555557p-3,
                                   0x1.5555555555557p-5,
                                   0x1.1111111110037p-7,
                                   0x1.6c16c16c15694p-10,
                                   0x1.a01a01ac3207bp-13,
                                   0x1.a01a01aba345p-16,
                                   0x1.71de0162f5b14p-19,
                                   0x1.27e4cf8d269fp-22,
                                   0x1.af4f71f116c06p-26,
                                   0x1.1f873463fca37p-29};
static const elem sinh_terms[] = {0x1.5555555555556p-3, 0x1.11111111106f9p-7, 0x1.a01a01a912ed5p-13,
                                  0x1.71de09f7acdb2p-19, 0x1.af3fb03128bccp-26};
static const elem cosh_terms[] = {0x1.0000000000001p-1, 0x1.5555555553c97p-5, 0x1.6c16c178ca2cep-10,
                                  0x1.a019b837f6f6ap-16, 0x1.28926f9bad531p-22};
/* Up to 1/5: 2 * atanh(s) = 2s + s^3 * log_terms(s^2) = 2s + 2/3 * s^3 + s^5 * long_log_terms(s^2). */
static const elem log_terms[] = {0x1.5555555555555p-1, 0x1.9999999999ff8p-2, 0x1.24924923ceefcp-2,
                                 0x1.c71c72ee3d6e6p-3, 0x1.745ca89d5bfc1p-3, 0x1.3b2a4a4c31065p-3,
                                 0x1.0e843fb6ba302p-3, 0x1.16d2ef8be9e48p-3};
static const elem long_log_terms[] = {0x1.9999999999999p-2, 0x1.2492492492a53p-2, 0x1.c71c71c5bb18cp-3,
                                      0x1.745d1850e58f8p-3, 0x1.3b134d0e32e2cp-3, 0x1.1125871c4cd29p-3,
                                      0x1.dd43a0c712223p-4, 0x1.f3c188e4cfdcep-4};
static const elem two_thirds = 0x1.5555555555555p-1;
static const elem two_thirds_low = 0x1.5555555555555p-55;
/* (1 - x)^(-1/3) up to 1/9, and ((1 - x)^(-2/3) - 1) / x near 0. */
static const elem inverse_cbrt_terms[] = {0x1.0000003935b18p0, 0x1.5553c0b5a26bcp-2, 0x1.c7151ba3f3cd7p-3,
                                          0x1.65f64ca8be225p-3, 0x1.2bf4cd4707e89p-3};
static const elem cbrt_correction[] = {0x1.5555555555555p-1, 0x1.1c71c71c71c72p-1};
static const elem pi_parts[] = {0x1.921fb54442d18p1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109};
/* All are positive, so that taking none of them from -0 leaves -0. */
static const elem pi_parts_below[] = {0x1.921fb54442d18p1, 0x1.1a62633145c06p-53, 0x1.c1cd129024e09p-106};
static const elem inverse_pi = 0x1.45f306dc9c883p-2;
static const elem inverse_pi_shortfall = -0x1.1d1afdb068d79p-54;
static const elem tan_of_eighth_pi = 0x1.a827999fcef32p-2;
static const elem degrees_per_radian = 0x1.ca5dc1a63c1f8p5;
static const elem radians_per_degree = 0x1.1df46a2529d39p-6;
/* f(x) = x + x^3 * f_terms(x^2): sin a little past pi / 2, asin up to 1/2, and atan up to 1 (f32) or tan(pi / 8). */
static const elem sin_terms[] = {-0x1.5555555555555p-3,  0x1.11111111110c8p-7,   -0x1.a01a01a014d65p-13,
                                 0x1.71de3a52a0206p-19,  -0x1.ae6454d410daap-26, 0x1.6123cce699024p-33,
                                 -0x1.ae437a1e153a6p-41, 0x1.88316453ba5fbp-49};
static const elem asin_terms[] = {0x1.555555555539p-3,  0x1.333333336e80fp-4,  0x1.6db6db427a4f8p-5,
                                  0x1.f1c72c38fb342p-6, 0x1.6e89f440197a7p-6,  0x1.1c6be1a687738p-6,
                                  0x1.c6fdc1aaa5333p-7, 0x1.8ec2fca604435p-7,  0x1.abcf5cd7c44fp-8,
                                  0x1.3ff4a990b2876p-6, -0x1.09d32833a0d88p-6, 0x1.056d6c8139f23p-5};
static const elem atan_terms[] = {-0x1.555555555553dp-2, 0x1.9999999995867p-3,  -0x1.24924922ad31dp-3,
                                  0x1.c71c70e5f505cp-4,  -0x1.745cf8d8babfep-4, 0x1.3b1118d1648c1p-4,
                                  -0x1.10ebb4a818403p-4, 0x1.df0f1366ba199p-5,  -0x1.9cd1b6c21f61bp-5,
                                  0x1.37d2f50b78986p-5,  -0x1.2564511819cc7p-6};
/* tan(x) = (x + x^3 * tan_above(x^2)) / (1 + x^2 * tan_below(x^2)), up to pi / 4. */
static const elem tan_above[] = {-0x1.1919191919192p-3, 0x1.010101010101p-8, -0x1.e20001e20001ep-16,
                                 0x1.f28db670be53bp-26};
static const elem tan_below[] = {-0x1.e1e1e1e1e1e1ep-2, 0x1.c1c1c1c1c1c1cp-6, -0x1.a5c001a5c001ap-12,
                                 0x1.5e8ba44745d2dp-20};

#if TABLE_SIZE == 16
/* log(m) = log_table[i] + r * log_table_terms(r), where r = m * log_inverses[i] - 1. */
static const elem log_inverses[][16] = {
    {0x1p0, 0x1.e0e169a987792p-1, 0x1.c3c3c3c3c3cdp-1, 0x1.aaaaaaaaaaaadp-1, 0x1.9435e50d794c5p-1, 0x1.7ffffffffffffp-1,
     0x1.6db6db6db6db6p-1, 0x1.5d1745d174666p-1, 0x1.4de9bd37a6f47p-1, 0x1.3ffffffffff6bp-1, 0x1.3333333333334p-1,
     0x1.2762762762763p-1, 0x1.1c71c71c71d08p-1, 0x1.12492492492dep-1, 0x1.084b2892bcf22p-1, 0x1p-1},
    {0x1p0, 0x1.e0e169a9877f2p-1, 0x1.c3c3c3c3c3cb8p-1, 0x1.aaaaaaaaaaaf4p-1, 0x1.9435e50d79448p-1,
     0x1.800000000005bp-1, 0x1.6db6db6db6e22p-1, 0x1.5d1745d174561p-1, 0x1.4de9bd37a6fdap-1, 0x1.3ffffffffffc4p-1,
     0x1.33333333332dfp-1, 0x1.276276276276bp-1, 0x1.1c71c71c71ce7p-1, 0x1.124924924926fp-1, 0x1.084b2892bce49p-1,
     0x1p-1},
    {0x1p0, 0x1.e0e169a9876f3p-1, 0x1.c3c3c3c3c3c69p-1, 0x1.aaaaaaaaaaa2bp-1, 0x1.9435e50d79432p-1,
     0x1.800000000002dp-1, 0x1.6db6db6db6d9ep-1, 0x1.5d1745d17460ep-1, 0x1.4de9bd37a6ec8p-1, 0x1.4000000000053p-1,
     0x1.33333333333c5p-1, 0x1.27627627627bap-1, 0x1.1c71c71c71c95p-1, 0x1.1249249249282p-1, 0x1.084b2892bce79p-1,
     0x1p-1}};
static const elem log_table[][16] = {
    {0, 0x1.00d7c8cd120fcp-4, 0x1.005588ad3730fp-3, 0x1.7565011e4966bp-3, 0x1.e41fccb76ae02p-3, 0x1.269621134db95p-2,
     0x1.588c2d9133492p-2, 0x1.882f1ef83eb9p-2, 0x1.b5b3e24235e9dp-2, 0x1.e148a1a2728aap-2, 0x1.058aefa81145p-1,
     0x1.199fac68b4ab6p-1, 0x1.2cf25fad8f0b5p-1, 0x1.3f912752406fbp-1, 0x1.52913417093fbp-1, 0x1.62e42fefa39efp-1},
    {0, 0x1.728bc5f3ee80ep-4, 0x1.71cfdc8cc6408p-3, 0x1.0d58e42b1d919p-2, 0x1.5d38c82352296p-2, 0x1.a8ff9718109p-2,
     0x1.f113baed3042bp-2, 0x1.1ae6a82f36d5fp-1, 0x1.3bbc593b030dap-1, 0x1.5b2c3da1972c5p-1, 0x1.79538dea713bfp-1,
     0x1.964c12121802p-1, 0x1.b22ca689866acp-1, 0x1.cd09a902a07b7p-1, 0x1.e8730036a026cp-1, 0x1p0},
    {0, 0x1.be2e8c6c1c204p-6, 0x1.bd4c47becd195p-5, 0x1.44538de3b2ap-4, 0x1.a481448faa12p-4, 0x1.ffbfc2bbc7733p-4,
     0x1.2b452cf222537p-3, 0x1.54a59186466dcp-3, 0x1.7c2f0797f1562p-3, 0x1.a209a84fbcf11p-3, 0x1.c658a32215e62p-3,
     0x1.e93b033becd74p-3, 0x1.056627d3f25c2p-2, 0x1.1592872803022p-2, 0x1.26136353cd08dp-2, 0x1.34413509f79ffp-2}};
static const elem log_table_terms[][10] = {
    {0x1p0, -0x1p-1, 0x1.55555555554cfp-2, -0x1.0000000000951p-2, 0x1.9999999bf6531p-3, -0x1.5555553bb8817p-3,
     0x1.24922e6e7e79fp-3, -0x1.0000a21bcc1f3p-3, 0x1.c80c1c48db061p-4, -0x1.977409a45d162p-4},
    {0x1.71547652b82fep0, -0x1.71547652b82fcp-1, 0x1.ec709dc3a1603p-2, -0x1.71547652c79ecp-2, 0x1.2776c50065c54p-2,
     -0x1.ec709bdece781p-3, 0x1.a617e3f6b0266p-3, -0x1.715f491252c6bp-3, 0x1.47d6b9557ad3ap-3, -0x1.1355e41d04064p-3},
    {0x1.bcb7b1526e50ep-2, -0x1.bcb7b1526e50ap-3, 0x1.287a7636f572bp-3, -0x1.bcb7b1528d6a4p-4, 0x1.63c6275417935p-4,
     -0x1.287a744d1eedcp-4, 0x1.fc40e166ad9ecp-5, -0x1.bccda2e65eaedp-5, 0x1.89af090b20dbp-5, -0x1.3aa4f07637863p-5}};
/* log(2), to go with the table. Base 10 has a rest, which is positive so that infinities add up. */
static const elem log_table_two[] = {0x1.62e42fefa39efp-1, 0x1p0, 0x1.34413509f79fep-2};
static const elem log10_of_two_rest = 0x1.e623e2566b02ep-55;
#endif

#endif

#endif
